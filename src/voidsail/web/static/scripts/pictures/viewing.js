// Opens a picture to fill the window, where it can be zoomed and scrolled.

const MOST_ZOOM = 8;

const viewer = document.getElementById("viewer");
const canvas = viewer.querySelector(".canvas");
let zoom = 1;

/** Zoom, keeping the given point of the window over the same part of the picture. */
function zoomTo(wanted, x = canvas.clientWidth / 2, y = canvas.clientHeight / 2) {
  const factor = Math.min(MOST_ZOOM, Math.max(1, wanted)) / zoom;
  const [left, top] = [(canvas.scrollLeft + x) * factor - x, (canvas.scrollTop + y) * factor - y];
  zoom *= factor;
  canvas.style.setProperty("--zoom", zoom);
  canvas.scrollTo(left, top);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-zoom]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  canvas.replaceChildren(Object.assign(new Image(), { src: link.href, alt: link.querySelector("img").alt }));
  viewer.showModal();
  zoomTo(1);
});

viewer.addEventListener("click", ({ target, clientX, clientY }) => {
  if (target.dataset.zoomBy) zoomTo(zoom * target.dataset.zoomBy);
  else if (target.matches("img")) zoomTo(zoom < MOST_ZOOM ? zoom * 2 : 1, clientX, clientY);
});

let seen = document.querySelector(".just-shown")?.id;

document.addEventListener("caught-up", () => {
  // A picture that has been taken back goes from the viewer too.
  const address = canvas.querySelector("img")?.src;
  const links = [...document.querySelectorAll("a[data-zoom]")];
  if (viewer.open && !links.some((link) => link.href === address)) viewer.close();
  const shown = document.querySelector(".just-shown");
  if (shown && shown.id !== seen) shown.scrollIntoView({ block: "center" });
  seen = shown?.id;
});
