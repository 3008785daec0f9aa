// The public pages: whether they are still live, and finding a name.
(() => {
  const root = document.documentElement;
  const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

  function find() {
    const field = document.getElementById("find");
    if (!field) return;
    const words = plain(field.value).split(/[\s,]+/);
    let found = false;
    for (const seat of document.querySelectorAll("[data-name]")) {
      const name = plain(seat.dataset.name);
      seat.hidden = !words.every((word) => name.includes(word));
      found ||= !seat.hidden;
    }
    document.getElementById("nobody").hidden = found;
  }

  document.addEventListener("input", ({ target }) => {
    if (target.id !== "find") return;
    sessionStorage.setItem("name", target.value);
    find();
  });
  document.addEventListener("htmx:after:swap", find);
  document.addEventListener("htmx:after:request", ({ detail }) => {
    root.toggleAttribute("data-offline", detail.ctx.response.status >= 400);
  });
  document.addEventListener("htmx:error", () => root.toggleAttribute("data-offline", true));

  const field = document.getElementById("find");
  if (field) field.value = sessionStorage.getItem("name") ?? "";
  find();
  document.querySelector(".tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
})();
