// The Share button's dialog, and the parts that it has in common with Copy link's.

const SITE_KEY = "physlab site";

// It is removed when it is closed.
function openDialog(parent, title) {
  const close = element("button", { onclick: () => dialog.close() }, "Close");
  const [heading, body] = [element("b", title), element("div")];
  const dialog = element("dialog", { className: "physlab-dialog", ariaLabel: title }, element("header", heading, close), body);
  dialog.onclose = () => dialog.remove();
  parent.append(dialog);
  dialog.showModal();
  return { heading, body };
}

class LinkBox {
  box = element("input", { readOnly: true, ariaLabel: "The link", onfocus: () => this.box.select() });
  button = element("button", { className: "physlab-fire", onclick: () => this.copy() }, "Copy");
  node = element("div", { className: "physlab-row" }, this.box, this.button);

  show(link) {
    this.box.value = link;
    change(this.button, { disabled: !link, textContent: "Copy" });
  }

  copy() {
    this.box.focus();
    // Unlike the clipboard's newer interface, this works on plain HTTP and in a frame.
    setText(this.button, document.execCommand("copy") ? "Copied" : "Copy it by hand");
  }
}

// The address of play.html, from that of any page of its site.
function playerAt(site) {
  const address = site.includes("://") ? site.trim() : `https://${site.trim()}`;
  if (!/^https?:\/\/[\w.-]+(:\d+)?(\/|$)/.test(address)) return "";
  return `${address.replace(/[?#].*/, "").replace(/(\/(notebooks|tree|edit))?(\/(\w+\.html)?)?$/, "")}/play.html`;
}

// Away from a site, only the reader knows where there is one.
function askForSite(changed) {
  const remembered = (text) => {
    try {
      return text === undefined ? localStorage.getItem(SITE_KEY) : localStorage.setItem(SITE_KEY, text);
    } catch {
      return "";
    }
  };
  const box = element("input", { inputMode: "url", value: remembered() ?? "" });
  box.oninput = () => {
    remembered(box.value);
    changed(box.value);
  };
  changed(box.value);
  return element("label", "For a link, type the address of your class's physlab site", box);
}

async function shareGame(view) {
  const { heading, body } = openDialog(view.el, "Share");
  const said = element("p", { className: "physlab-message", role: "status" });
  body.append("Trying the game as a friend would get it… If Python has been stopped or restarted, run the game's cell again first.");
  const cells = view.cells?.();
  const { refusal, title, name, code, link, site } = await view.call("share", { cells });
  if (refusal) return body.replaceChildren(change(said, { textContent: `This cannot be shared yet: ${refusal}` }));
  const linkBox = new LinkBox();
  const showLink = (address) => linkBox.show(playerAt(address) && `${playerAt(address)}#${link}`);
  const file = element("button", `Download ${name}`);
  file.onclick = async () => {
    file.disabled = true;
    const given = await view.call("file", { cells });
    given.refusal ? setText(said, given.refusal) : download(given.name, given.text);
    file.disabled = false;
  };
  if (site) showLink(site);
  setText(heading, `Share ${title}`);
  body.replaceChildren(
    ...(link ? [site ? "Anyone with this link can play it:" : askForSite(showLink), linkBox.node] : ["It is too long for a link."]),
    element("p", "As a file, it plays in any browser that is online."),
    file,
    said,
    element("details", { open: true }, element("summary", "The code that a friend gets, and can read"), element("pre", code)),
  );
}
