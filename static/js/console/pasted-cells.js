// Cells as a spreadsheet puts them on the clipboard: tabs between them, and a line for each row.

/**
 * Empty rows and cells at the end are left out, since people copy more than they have filled.
 * @param {string} text
 */
export function readPasted(text) {
  const filled = text.trimEnd();
  const lines = filled ? filled.split(/\r\n|\r|\n/) : [];
  return lines.map((line) =>
    line
      .trimEnd()
      .split("\t")
      .map((cell) => cell.trim()),
  );
}
