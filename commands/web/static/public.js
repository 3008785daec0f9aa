// The public pages: whether they are still live, and finding a name.
(() => {
  const root = document.documentElement;
  // Case and accents do not count, so "soren" finds Søren.
  const { compare } = new Intl.Collator("en", { sensitivity: "base" });
  const has = (name, word) => name.split("").some((_, at) => !compare(name.slice(at, at + word.length), word));

  function find() {
    const field = document.getElementById("find");
    if (!field) return;
    const words = field.value.split(/[\s,]+/);
    let found = false;
    for (const seat of document.querySelectorAll("[data-name]")) {
      seat.hidden = !words.every((word) => has(seat.dataset.name, word));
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
