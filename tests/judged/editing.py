"""The editor's form, and a camp to use it in."""

import re

from tests.shifts.camp import enrol
from tests.support.forms import OpenForm

TEAMS = ("Ёжики", "Совы", "Барсуки", "Апельсин", "Искатели", "Радуга", "Комета", "Маяк")


def camp(site, teams=TEAMS, **shift):
    """Each team has one child."""
    enrol(site, [{"login": f"kid{n}", "name": f"Гном {n}", "team": team} for n, team in enumerate(teams, 1)], **shift)


def editor(console, game=None, preset="stations", html=None):
    """With every box ticked that the page had ticked."""
    path = f"/admin/judged/edit/?id={game}" if game else f"/admin/judged/new/?preset={preset}"
    html = html or console.get(path).text
    # The blank lines of the page's templates are no part of its form.
    form = OpenForm(console, path, "settings-unit", re.sub("<template>.*?</template>", "", html, flags=re.DOTALL))
    for name in ("teams", "people"):
        form.fields[name] = re.findall(rf'name="{name}" value="(\d+)"[^>]*checked', html)
    return form


def line(name, index, **values):
    return {f"{name}-{index}-{field}": value for field, value in values.items()}


def without(form, name, index):
    return dict.fromkeys(field for field in form.fields if field.startswith(f"{name}-{index}-"))


def swapped(form, name, one, other):
    return {
        field.replace(f"{name}-{old}-", f"{name}-{new}-"): value
        for old, new in ((one, other), (other, one))
        for field, value in form.fields.items()
        if field.startswith(f"{name}-{old}-")
    }


def error_beside(response, field):
    notes = re.search(rf'id="{field}-notes"[^>]*>\s*<p class="error">([^<]+)', response.text)
    return notes and notes[1]
