// The admin gives the inputs in its list no labels, so name each by its row and its column.
addEventListener("DOMContentLoaded", () => {
  const table = document.getElementById("result_list");
  for (const input of table?.querySelectorAll("tbody :is(input, select):not([aria-label], [type=hidden])") ?? []) {
    const cell = input.closest("td");
    const column = table.tHead.rows[0].cells[cell.cellIndex].textContent.trim();
    input.ariaLabel = `${cell.parentElement.querySelector("th").textContent}: ${column}`;
  }
});
