// Tells a browser that is too old so, in plain words. It must parse there, so it is ES5.
(function () {
  var script = document.getElementById("outdated");

  // The newest features that the pages need. A browser that has these has the rest.
  function isRecent() {
    try {
      return (
        typeof AbortSignal.timeout === "function" &&
        typeof HTMLDialogElement === "function" &&
        CSS.supports("selector(:has(a))") &&
        CSS.supports("inline-size", "calc(1cqw + 1dvh)") &&
        CSS.supports("color", "color-mix(in srgb, red, blue)")
      );
    } catch (error) {
      return false;
    }
  }

  if (isRecent()) return;
  var notice = document.createElement("p");
  notice.className = "notice error";
  notice.setAttribute("role", "alert");
  notice.style.margin = "1rem";
  notice.style.padding = "1rem";
  notice.textContent = script.getAttribute("data-message");

  if (script.hasAttribute("data-only-warns") || !window.stop) {
    document.addEventListener("DOMContentLoaded", function () {
      document.body.insertBefore(notice, document.body.firstChild);
    });
  } else {
    // The table's scripts never start, so the others are not told that this player is here.
    window.stop();
    document.documentElement.appendChild(document.createElement("body")).appendChild(notice);
  }
})();
