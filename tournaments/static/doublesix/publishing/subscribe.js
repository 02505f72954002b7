// Offers a published calendar as a subscription. Only the browser knows where the files have been put.

if (location.protocol.startsWith("http")) {
  const subscribe = document.getElementById("subscribe");
  const { href } = document.querySelector("#calendar a[download]");
  subscribe.href = href.replace(/^https?:/, "webcal:");
  document.querySelector("#calendar code").textContent = href;
  for (const part of document.querySelectorAll("#calendar [hidden]")) part.hidden = false;
}
