// A stage's picture from before there is any Python, as poster_of in page.py gives it. A style sheet scales it.

async function paintPoster(canvas, poster) {
  const bytesOf = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const photo = poster.photo && (await createImageBitmap(new Blob([bytesOf(poster.photo)])));
  const [panel] = unpack({ panels: [poster] }, bytesOf(poster.numbers));
  const [left, bottom, right, top] = panel.limits;
  const [width, height] = poster.size;
  const size = [poster.boxed ? Math.min(width, (height * (right - left)) / (top - bottom)) : width, height];
  paintPanel(canvas, size, panel, { font: 16, ink: INK, centred: poster.boxed, photo });
  canvas.style.background = panel.background?.slice(0, 7);
}

// A link may name a poster that its site does not have.
async function paintPosterFrom(address, canvas) {
  const poster = await fetch(address).then((response) => response.json()).catch(() => null);
  if (poster) paintPoster(canvas, poster);
}
