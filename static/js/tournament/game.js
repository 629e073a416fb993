// A tournament's page for those who only play or watch.
import { showPage } from "./page.js";

showPage();
