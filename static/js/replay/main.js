import "./check.js";
import "./controls.js";
import "./again.js";
import "./chart.js";
import "./panels.js";
