// Requests to the table, which may be behind a proxy, a tunnel or a poor connection.

export const base = document.body.dataset.base;

/** The table's answer did not arrive. The request itself may have. */
export class Lost extends Error {}

/** As `fetch`, but it gives only a whole answer, and only one that the table itself sent. */
export async function ask(address, options) {
  let response;
  try {
    const arriving = await fetch(address, options);
    response = new Response(await arriving.blob(), arriving);
  } catch {
    throw new Lost("the table could not be reached");
  }
  if (!response.headers.has("Voidsail")) {
    throw new Lost(`a proxy or tunnel answered in the table's place, with status ${response.status}`);
  }
  return response;
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

const FIRST_DELAY_MS = 1000;

/** Delays that grow with each failure, since a hosted tunnel counts every request against a monthly limit. */
export class Backoff {
  constructor(longest = 60_000) {
    this.longest = longest;
    this.reset();
  }

  reset() {
    this.delay = FIRST_DELAY_MS;
  }

  next() {
    const delay = this.delay;
    this.delay = Math.min(delay * 1.5, this.longest);
    return delay;
  }
}
