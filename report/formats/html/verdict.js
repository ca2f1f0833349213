// The sentences with which a page opens. `predict` and `check` bring their own, as banners.

const listed = (parts) => new Intl.ListFormat("en").format(parts.filter(Boolean));

function analysisVerdict({ totals, training }) {
  const has = (key) => Number.isFinite(totals[key]);
  const size = has("parameters") && has("weight_bytes") &&
    `It has ${count(totals.parameters)} parameters, in ${bytes(totals.weight_bytes)} of weights.`;
  const heaviest = byOperator().sort((a, b) => b.macs - a.macs)[0];
  const held = training ? training.peak_bytes : totals.peak_activation_bytes;
  const work = totals.macs > 0 && heaviest &&
    `${training ? "A training step" : "A call"} takes ${count(totals.macs)} MACs, ` +
      `${share(heaviest.macs / totals.macs)} of them in ${heaviest.name}` +
      (held > 0 ? `, and holds ${bytes(held)} of ${training ? "tensors" : "activations"}.` : ".");
  return [size, work].filter(Boolean).join(" ");
}

function diffVerdict({ old, new: now, predictions }) {
  const moved = (name, before, after, show) =>
    Number.isFinite(before) && Number.isFinite(after) && before !== after &&
    `${name} from ${show(before)} to ${show(after)}` +
      (before ? ` (${change(after / before - 1)})` : "");
  const total = (name, key, show) => moved(name, old.totals[key], now.totals[key], show);
  const parts = listed([
    ...predictions.slice(0, 2).map((line) =>
      moved(`latency on ${machineName(line)}`, line.old.latency_ms, line.new.latency_ms, time)
    ),
    total("MACs", "macs", count),
    total("parameters", "parameters", count),
    total("weights", "weight_bytes", bytes),
  ]);
  return parts && `The change takes ${parts}.`;
}

function measurementVerdict(lines) {
  const done = lines.filter((line) => line.measured_ms > 0);
  const best = done.sort((a, b) => a.measured_ms - b.measured_ms)[0];
  if (!best) return null;
  const where = best.host ?? best.processor;
  return `${done.length > 1 ? `The fastest is ${where}: ` : `On ${where}, `}` +
    `${best.replay ? "a replay of its plan" : "it"} took ${time(best.measured_ms)}` +
    (best.predicted_ms
      ? `, against ${time(best.predicted_ms)} predicted (${change(best.prediction_error)}).`
      : ".");
}

// A generation's first token and later tokens are timed apart from the whole.
const isNoisy = (line) => line.noisy || Object.values(line).some((part) => part?.noisy);

function notesList(notes) {
  const FEW = 6, lines = notes.map((note) => html("p", {}, unbroken(note)));
  if (lines.length <= FEW + 1) return lines;
  const more = html("summary", {}, `${lines.length - FEW} more notes`);
  return [lines.slice(0, FEW), html("details", {}, more, lines.slice(FEW))];
}

// Warnings and notes qualify the sentence, so they stand with it.
function verdict() {
  const own = data.command === "diff"
    ? diffVerdict(result)
    : result.measurements
    ? measurementVerdict(result.measurements)
    : data.command === "analyze" && analysisVerdict(result);
  const answer = result.measurements?.some(isNoisy)
    ? { text: `NOISY: ${own}`, tone: "answer warning" }
    : { text: own, tone: "answer" };
  const lines = [own && answer, ...page.banners].filter(Boolean).map((line) => toned("p", line));
  return lines.length + result.notes.length > 0 &&
    html("section", { id: "verdict" }, lines, notesList(result.notes));
}
