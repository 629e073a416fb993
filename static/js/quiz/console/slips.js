// The slips follow the choices above them at once.
import { byId } from "../../dom.js";

const options = byId("slip-options", HTMLFormElement);
options.addEventListener("change", () => options.submit());
