// What a page shows until its view is alive: a picture, how far it has got, and why it failed.

const USUAL_BYTES = 17e6; // where the site does not know

class Loading {
  node = document.querySelector(".loading");
  notice = document.querySelector(".fetching");
  bytes = 0;

  constructor(expected = USUAL_BYTES) {
    this.expected = expected;
    [this.canvas, this.words, this.bar, this.again] = ["canvas", "p", "progress", "button"].map((tag) => this.node.querySelector(tag));
    this.again.onclick = () => location.reload();
  }

  heard(bytes) {
    if (this.hasFailed) return;
    this.bar.value = Math.min((this.bytes += bytes) / this.expected, 0.99);
    setText(this.words, `Downloading Python: ${Math.floor(100 * this.bar.value)}%`);
  }

  starting() {
    this.bar.removeAttribute("value"); // there is no telling how far it has got
    setText(this.words, "Starting Python…");
  }

  fetching(library) {
    setText(this.notice, library ? `This needs ${LIBRARIES[library] ?? library}. Downloading it…` : "");
  }

  fail(text, mayPass) {
    this.hasFailed = true;
    this.node.classList.add("failed");
    this.again.hidden = !mayPass;
    setText(this.words, text);
  }

  failedToFetch(why) {
    this.fail(`The download failed. Check that you are online.\n(${why})`, true);
  }
}
