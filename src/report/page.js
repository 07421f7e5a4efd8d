// Sorts the table by a column's figures. Rows without one stay last in both directions.
const headers = [...document.querySelectorAll("th")];
for (const [column, header] of headers.entries()) {
  header.addEventListener("click", () => {
    const sign = header.ariaSort === "ascending" ? -1 : 1;
    for (const other of headers) other.ariaSort = null;
    header.ariaSort = sign > 0 ? "ascending" : "descending";
    /** @type {(row: HTMLTableRowElement) => number} */
    const rank = (row) => {
      const order = row.cells[column].dataset.order;
      return order ? sign * Number(order) : Number.MAX_VALUE;
    };
    const body = document.querySelector("tbody");
    for (const row of [...body.rows].sort((a, b) => rank(a) - rank(b))) body.append(row);
  });
}
