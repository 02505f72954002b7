// Takes away the panel of a room that was waiting for its players, once the match has begun.

document.addEventListener("room:news", ({ detail }) => {
  if (detail.status !== "waiting") document.getElementById("waiting")?.remove();
});
