// All that a tournament's board needs only for a referee. Players' phones are spared it.
export { entrantActions } from "./entrant-actions.js";
export { correctionForm, rulingForm } from "./ruling-forms.js";
export { staffBoard } from "./staff-board.js";
