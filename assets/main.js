// Starts the player. No script holds any statistics.
import "./controls/actions.js";
import "./figures/export.js";
import "./classroom/code.js";
import "./classroom/glossary.js";
import "./classroom/homework.js";
import "./classroom/test-yourself.js";
import "./classroom/welcome.js";
import "./player/images.js";
import "./controls/keys.js";
import "./player/note.js";
import "./player/speech.js";
import { currentAddress } from "./player/address.js";
import { startWidgets } from "./player/dash.js";
import { go, shellReady } from "./player/navigation.js";
import { startStage } from "./player/stage.js";

startWidgets();
go(currentAddress(), { record: "no" });
shellReady.then(startStage);
