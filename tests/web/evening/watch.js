// Runs before a page's own scripts, as WebKit's driver tells of no errors. The list outlives each page.

function noteFault(text) {
  sessionStorage.faults = `${sessionStorage.faults ?? ""}${location.pathname}: ${text}\n`;
}

// A script or picture that does not load sends an error that does not bubble.
addEventListener(
  "error",
  ({ message, filename, lineno, target }) =>
    noteFault(message ? `${message} (${filename}:${lineno})` : `${target.src ?? target.href} did not load`),
  true,
);
addEventListener("unhandledrejection", ({ reason }) => noteFault(`${reason} ${reason?.stack}`));
addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
  noteFault(`${violatedDirective} refused ${blockedURI}`),
);
