import "./check.js";
import "./controls.js";
import "./panels.js";
