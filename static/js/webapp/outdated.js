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
    } catch (_error) {
      return false;
    }
  }

  if (isRecent()) return;
  var notice = document.createElement("p");
  notice.className = "notice error outdated";
  notice.setAttribute("role", "alert");
  notice.style.margin = "1rem";
  notice.style.padding = "1rem";
  notice.textContent = script.getAttribute("data-message");

  // The rest of the table's page is read as hidden text. Its scripts never start, so the others are
  // not told that this player is here. After window.stop(), Chromium would never draw the page.
  var replacesPage = !script.hasAttribute("data-only-warns");
  if (replacesPage) document.write("<plaintext hidden>");
  document.addEventListener("DOMContentLoaded", function () {
    if (replacesPage) document.body.textContent = "";
    document.body.insertBefore(notice, document.body.firstChild);
  });
})();
