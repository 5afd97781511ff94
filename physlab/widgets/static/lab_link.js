// Copy link: the lab as it is now set, with a question and with what a teacher has picked to hide.

const NO_FILE_IN_A_LINK = "A link holds the settings, but no film, table or marks. It opens on a simulated example, and each student gives it a file of their own.";

async function copyLink(view, lab, question) {
  const { body } = openDialog(view.el, "A link to this lab, with its controls as they are now");
  const [linkBox, ticks] = [new LinkBox(), element("div", { className: "physlab-ticks" })];
  const ask = element("textarea", { rows: 2, maxLength: LONGEST_QUESTION, value: question ?? "" });
  const caution = element("div", { className: "physlab-message" });
  let pairs;
  const show = () => {
    const asked = ask.value.trim() ? [["ask", ask.value.trim()]] : [];
    linkBox.show(pairs ? `${location.href.replace(/[?#].*/, "")}#${new URLSearchParams([["lab", lab], ...pairs, ...asked, ["v", "1"]])}` : "");
  };
  const hidden = () => [...ticks.querySelectorAll(":checked")].map(({ value }) => value);
  const update = async () => {
    const hide = hidden();
    pairs = null; // so that a link that hides less cannot be copied meanwhile
    show();
    const given = await view.call("link", { hide });
    if (given.refusal) body.replaceChildren(given.refusal);
    const otherwise = given.otherwise ? `A link does not hold what was dragged or played. It opens with: ${given.otherwise}` : "";
    setText(caution, view.upload ? NO_FILE_IN_A_LINK : otherwise);
    if (String(hide) === String(hidden())) pairs = given.pairs;
    show();
    return given.choices ?? [];
  };
  ask.oninput = show;
  ticks.onchange = update;
  body.append(caution, element("label", "A question to show above it", ask), linkBox.node, element("fieldset", element("legend", "Hide"), ticks));
  for (const [value, label, isHidden] of await update()) {
    const box = element("input", { type: "checkbox", value, checked: isHidden, disabled: isHidden });
    ticks.append(element("label", { className: "physlab-switch" }, box, label));
  }
}
