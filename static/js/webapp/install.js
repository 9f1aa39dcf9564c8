// Browsers offer service workers only over HTTPS and on localhost, and may still refuse one.
// The site works the same without it, so a refusal is only noted.
navigator.serviceWorker
  ?.register(`/service-worker.js?language=${document.documentElement.lang}`)
  .catch((refusal) => console.info("No offline page:", refusal.message));
