"""A contract for import-linter, which reads only packages, so that a single file is held to the layers too."""

import grimp
from importlinter import Contract, ContractCheck, fields, output


class SingleFile(Contract):
    module = fields.StringField()
    forbidden_modules = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        own = grimp.build_graph(self.module, include_external_packages=True, cache_dir=None)
        found = own.find_modules_directly_imported_by(self.module) & self.forbidden_modules
        return ContractCheck(kept=not found, metadata={"found": sorted(found)})

    def render_broken_contract(self, check):
        output.print_error(f"{self.module} imports {', '.join(check.metadata['found'])}")
