// The page as a server gives it: the player, and the parts that a saved page must do without.
import "./main.js";
import "./player/language-menu.js";
import "./classroom/assignment.js";
import "./classroom/lecture.js";
import "./classroom/live.js";
import "./classroom/save-page.js";
import "./classroom/sealing.js";
import "./classroom/week-tools.js";
