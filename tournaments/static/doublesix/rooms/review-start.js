// Opens a review on the costliest move, unless the reader has already gone to a move.
// It runs before replay.js, which reads the place from the address.

const { place } = document.getElementById("practice").dataset;
const move = Number(new URLSearchParams(location.hash.slice(1)).get("move"));
history.replaceState(null, "", location.pathname + (move ? location.hash : `#${place}`));
