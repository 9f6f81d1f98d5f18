// The search page. No word is required, so an error is found whatever names it holds.
import MiniSearch from "minisearch";

const [MOST_RESULTS, EXCERPT] = [30, 220];
const words = (text) => text.match(/[\p{L}\p{N}_]+/gu) ?? [];
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function search(query) {
  const index = new MiniSearch({ fields: ["title", "term", "text", "code"], tokenize: words });
  index.addAll(window.passages.map((passage, id) => ({ id, ...passage })));
  const hits = index.search(query, {
    boost: { title: 4, term: 2, code: 0.4 },
    prefix: (word) => word.length > 3,
  });
  const found = hits.map(({ id, terms, score }) => ({ ...window.passages[id], terms, score }));
  const sections = Map.groupBy(found, ({ page, section }) => `${page} ${section}`);
  // A section that keeps returning to the words is more likely to teach them.
  const worth = (passages) => passages.reduce((sum, { score }, rank) => sum + score / 2 ** rank, 0);
  const ranked = [...sections.values()].sort((a, b) => worth(b) - worth(a));
  return ranked.slice(0, MOST_RESULTS).map(([best]) => best);
}

function result({ link, page, section, text, code, terms }) {
  const whole = text ?? code;
  const [rarest] = terms.toSorted((a, b) => b.length - a.length);
  const start = whole.lastIndexOf(" ", whole.toLowerCase().indexOf(rarest) - EXCERPT / 3) + 1;
  const excerpt = make("p", { className: "context" });
  const pieces = whole.slice(start, start + EXCERPT).split(/([\p{L}\p{N}_]+)/u);
  excerpt.append(
    start ? "… " : "",
    ...pieces.map((piece) =>
      terms.includes(piece.toLowerCase()) ? make("b", { textContent: piece }) : piece),
    start + EXCERPT < whole.length ? " …" : "",
  );
  const item = make("li");
  const textContent = page === section ? page : `${page} › ${section}`;
  item.append(make("a", { href: link, textContent }), excerpt);
  return item;
}

const query = new URLSearchParams(location.search).get("q")?.trim();
if (query) {
  document.querySelector(".bd-search-container input[name=q]").value = query;
  const list = make("ul", { className: "search" });
  list.append(...search(query).map(result));
  const textContent = `${list.children.length ? "The best matches for" : "Nothing matches"} “${query}”.`;
  document.getElementById("search-results").append(make("p", { textContent }), list);
}
