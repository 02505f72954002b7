// Shows who has sat down while a room waits for its players, and goes once the match has begun.

document.addEventListener("room:news", ({ detail }) => {
  if (detail.status !== "waiting") document.getElementById("waiting")?.remove();
  document.querySelectorAll("#waiting li bdi").forEach((name, seat) => {
    if (name.textContent !== detail.names[seat]) name.textContent = detail.names[seat];
  });
});
