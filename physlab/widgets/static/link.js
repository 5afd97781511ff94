// Reads what follows the # in a link. docs/links.md has the format. Each error is a sentence for the reader.

const MOST_UNPACKED = 7000000; // bytes: a million characters of code, however they are escaped
const LONGEST_QUESTION = 1000;
const CUT_SHORT = "It has been cut short or changed. Ask for it again, and copy all of it.";

async function unpackFromLink(text) {
  const pieces = [];
  let size = 0;
  try {
    const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).getReader();
    for (let piece; size <= MOST_UNPACKED && (piece = (await reader.read()).value); size += piece.length) pieces.push(piece);
    if (size <= MOST_UNPACKED) return { ...JSON.parse(await new Blob(pieces).text()) };
  } catch {
    throw new Error(CUT_SHORT);
  }
  throw new Error("It holds more than the limit of 1,000,000 characters.");
}

// `labs` has each lab's title by its name.
async function readLink(text, labs) {
  const fields = new URLSearchParams(text);
  const [version, lab, code, packed, question] = ["v", "lab", "code", "packed", "ask"].map((name) => fields.get(name));
  if (![null, "1"].includes(version)) {
    throw new Error(/^\d+$/.test(version) ? "It was made by a newer physlab than this site has." : CUT_SHORT);
  }
  if (fields.has("game")) {
    const game = await unpackFromLink(code ?? "");
    if (typeof game.code !== "string") throw new Error(CUT_SHORT);
    const libraries = Object.keys(LIBRARIES).filter((name) => new RegExp(`^\\s*(import|from) +${name}\\b`, "m").test(game.code));
    return { libraries, title: fields.get("game").slice(0, 100), task: game, poster: code.slice(-12) };
  }
  const name = Object.keys(labs).find((each) => each.toLowerCase() === lab?.trim().toLowerCase());
  if (lab === null) throw new Error("It names no lab and no game. A link to a lab ends like this: play.html#lab=ThrowLab");
  if (!name) throw new Error(`There is no lab called “${lab.slice(0, 50)}”. There are ${Object.keys(labs).join(", ")}.`);
  if (question?.length > LONGEST_QUESTION) throw new Error(`Its question is longer than ${LONGEST_QUESTION} characters.`);
  const pairs = [...fields].filter(([field]) => !["v", "lab", "packed", "ask"].includes(field));
  const task = { lab: name, pairs, unpacked: packed === null ? {} : await unpackFromLink(packed) };
  return { title: labs[name], question, task, poster: name, hides: fields.has("hide") || packed !== null };
}
