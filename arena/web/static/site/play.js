// Shows as many opponents as the table has room for.
{
  const players = document.querySelector("select[name=players]");
  const fit = () => {
    for (const label of document.querySelectorAll("[data-opponent]")) {
      label.hidden = Number(label.dataset.opponent) >= Number(players.value);
    }
  };
  players.addEventListener("change", fit);
  addEventListener("pageshow", fit);
}
