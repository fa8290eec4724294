// First, since the others read the trace as they load.
import "viewer/failure.js";

import { bindAddress } from "viewer/address.js";
import { mountArgumentPanel } from "viewer/argument_panel.js";
import { mountClassesPanel } from "viewer/classes_panel.js";
import { mountConfigurationPanel } from "viewer/configuration_panel.js";
import { Cursor } from "viewer/cursor.js";
import { mountDiagramPanel } from "viewer/diagram_panel.js";
import { byId } from "viewer/dom.js";
import { mountEventPanel } from "viewer/event_panel.js";
import { mountHeader } from "viewer/header.js";
import { bindKeys } from "viewer/keys.js";
import { mountLogPanel } from "viewer/log_panel.js";
import { mountPastePanel } from "viewer/paste_panel.js";
import { mountNetworkPanel } from "viewer/network_panel.js";
import { networkKind, trace } from "viewer/trace.js";
import { mountTransport } from "viewer/transport.js";

document.body.dataset.network = networkKind;

export const cursor = new Cursor();
bindAddress(cursor);
bindKeys(cursor);
mountHeader(cursor);
mountTransport(cursor);
mountNetworkPanel(cursor);
mountDiagramPanel(cursor);
mountEventPanel(cursor);
mountConfigurationPanel(cursor);
mountLogPanel(cursor);
mountArgumentPanel(cursor);
mountPastePanel(cursor);
if (trace.lemma || trace.classes || trace.active_rounds) {
  mountClassesPanel(cursor);
}
document.body.classList.remove("loading");

// The pictures take the rest of the window's height.
const fitPictures = () =>
  document.body.style.setProperty("--above", `${byId("pictures").offsetTop}px`);
fitPictures();
addEventListener("resize", fitPictures);
new ResizeObserver(fitPictures).observe(byId("argument"));
