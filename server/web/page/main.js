// Starts the page, and shows the view that the address names.
import { startConvertView } from "./convert-view.js";
import { byId } from "./dom.js";
import { showDtypes } from "./dtypes-view.js";

function showView() {
  const current = location.hash === "#dtypes" ? "dtypes" : "convert";
  for (const view of ["convert", "dtypes"]) {
    byId(`${view}-view`, HTMLElement).hidden = view !== current;
    byId(`${view}-link`, HTMLElement).ariaCurrent = view === current ? "page" : null;
  }
  if (current === "dtypes") showDtypes();
}

addEventListener("hashchange", showView);
startConvertView();
showView();
