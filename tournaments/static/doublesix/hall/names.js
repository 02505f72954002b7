// Finding a name from a few of its letters.
//
// Pages hold names with their accents and capitals. This file normalises both the names and the search.

const WITHOUT_A_STROKE = { Ø: "O", Ł: "L", Đ: "D", Ħ: "H", Æ: "AE", Œ: "OE" };

// The result is in upper case, where "ß" becomes "SS" and Greek has only one sigma.
export function fold(text) {
  const capitals = text.normalize("NFKD").toLowerCase().toUpperCase();
  return capitals
    .normalize("NFKD")
    .replace(/[\p{M}\p{Cf}'‘’ʼ`]/gu, "")
    .replace(/[ØŁĐĦÆŒ]/g, (letter) => WITHOUT_A_STROKE[letter])
    .replace(/[\s\p{Pd}]+/gu, " ")
    .trim();
}

// Some keyboards give an accent in place of an apostrophe, and that would fold to a space.
const searchable = (text) => fold(text.replaceAll("´", "'"));

// Returns a test of whether a name holds every word that was typed, in any order.
export function searchFor(typed) {
  const words = searchable(typed).split(" ");
  return (name) => {
    const folded = searchable(name);
    return words.every((word) => folded.includes(word));
  };
}
