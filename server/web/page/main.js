// Starts the page, and shows the view that the address names.
/** @import { NamedBlob, Receiver } from "./types.js" */
import { compareFiles, showComparison, startCompareView } from "./compare-view.js";
import { startConvertView } from "./convert-view.js";
import { byId } from "./dom.js";
import { searchDtypes, showDtypes } from "./dtypes-view.js";
import { watchIntake } from "./intake.js";

const converting = startConvertView((files) => {
  compareFiles(files);
  location.hash = "compare";
});
const mainInput = converting[converting.length - 1];

/** @type {Receiver} Text is searched for, and files are for the Convert view. */
const dtypeSearch = {
  ...mainInput,
  element: byId("dtypes-view", HTMLElement),
  takeText: searchDtypes,
  takeFiles(/** @type {NamedBlob[]} */ files) {
    mainInput.takeFiles(files);
    location.hash = "convert";
  },
};

/** @type {Record<string, {receivers: Receiver[], show?: () => void}>} */
const VIEWS = {
  convert: { receivers: converting },
  compare: { receivers: startCompareView(), show: showComparison },
  dtypes: { receivers: [dtypeSearch], show: showDtypes },
};

function currentView() {
  return Object.keys(VIEWS).find((view) => location.hash === `#${view}`) ?? "convert";
}

function showView() {
  const current = currentView();
  for (const view of Object.keys(VIEWS)) {
    byId(`${view}-view`, HTMLElement).hidden = view !== current;
    byId(`${view}-link`, HTMLElement).ariaCurrent = view === current ? "page" : null;
  }
  VIEWS[current].show?.();
}

addEventListener("hashchange", showView);
watchIntake(() => VIEWS[currentView()].receivers);
showView();
