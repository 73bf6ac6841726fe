// Starts Dash and the player. No script here knows one lab from another, or holds any statistics.
import "./controls/actions.js";
import "./figures/export.js";
import "./classroom/glossary.js";
import "./classroom/homework.js";
import "./player/images.js";
import "./controls/keys.js";
import "./player/note.js";
import { changed } from "./controls/controls.js";
import { mendRoles } from "./controls/roles.js";
import { go, shellReady } from "./player/navigation.js";
import { startStage } from "./player/stage.js";

window.dash_clientside = { ...window.dash_clientside, ucurve: { changed } };
window.startDash();
go(location.href, { record: "no" });
shellReady.then(mendRoles).then(startStage);
