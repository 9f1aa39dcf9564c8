// What every request from this page shares: the CSRF token, and showing a refusal.

import { checkConnection } from "./connection.js";
import { phrases } from "./dom.js";
import { toast } from "./notices.js";

// The cookie is read each time, since logging in from another tab changes the token.
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";

function reason(contentType, text) {
  return contentType?.startsWith("text/plain") && text ? text : phrases.failed;
}

export const reasonOf = (xhr) => reason(xhr.getResponseHeader("Content-Type"), xhr.responseText);

/** Posts to the table and returns its JSON answer. A refusal is thrown with the player's reason. */
export async function ask(path, values) {
  const response = await fetch(path, {
    method: "POST",
    headers: { "X-CSRFToken": csrfToken(), "HX-Request": "true" },
    body: new URLSearchParams(values),
  }).catch(() => Promise.reject(new Error(phrases.unreachable)));
  if (response.ok) return response.json();
  throw new Error(reason(response.headers.get("Content-Type"), await response.text()));
}

export function watchRequests() {
  document.addEventListener("htmx:configRequest", ({ detail }) => {
    detail.headers["X-CSRFToken"] = csrfToken();
    // Outside a form, htmx leaves a button's own value behind.
    if (detail.elt.matches("button[name]")) detail.parameters[detail.elt.name] = detail.elt.value;
  });
  document.addEventListener("htmx:afterRequest", ({ detail: { xhr, elt } }) => {
    if (!xhr.status) checkConnection();
    if (elt.id === "move" || (xhr.status && xhr.status < 400)) return;
    toast(xhr.status ? reasonOf(xhr) : phrases.unreachable);
  });
}
