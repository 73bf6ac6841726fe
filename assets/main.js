// Starts Dash and the player. No script here knows one lab from another, or holds any statistics.
import "./actions.js";
import "./export.js";
import "./glossary.js";
import "./homework.js";
import "./images.js";
import "./keys.js";
import "./note.js";
import { changed } from "./controls.js";
import { go, shellReady } from "./navigation.js";
import { mendRoles } from "./roles.js";
import { startStage } from "./stage.js";

window.dash_clientside = { ...window.dash_clientside, ucurve: { changed } };
window.startDash();
go(location.href, { record: "no" });
shellReady.then(mendRoles).then(startStage);
