import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'rolldown'
import { median } from './rows.mjs'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
const TREES = join(ROOT, 'tests', 'fixtures', 'terminal', 'trees.jsonl')
const DOCK = { columns: 71, rows: 34, terminalColumns: 160, theme: 'dark', isFilled: true }
const RUNS = 9

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index))
const Box = (props, children) => ({ type: 'Box', props, children })
const Text = (text, props) => ({ type: 'Text', props, children: [text] })
const column = children => Box({ flexDirection: 'column' }, children)

/** Trees of about `nodes` nodes, strings included. */
const list = nodes =>
  column(times(nodes / 5 - 1, row => Box({ gap: 1 }, [Text(`row ${row}`), Text('ok', { bold: true })])))
const nest = depth =>
  depth === 0 ? Text('leaf') : Box({ flexDirection: depth % 2 ? 'row' : 'column' }, [nest(depth - 1), Text('a be c')])
const nests = nodes => column(times(Math.floor(nodes / 93), () => nest(30)))
const cjk = characters => Text('日本語のテキスト한글'.repeat(characters / 10))

function milliseconds(run) {
  const start = performance.now()
  run()
  return performance.now() - start
}

const peakMb = () => Math.round(process.resourceUsage().maxRSS / 1024)

async function loadDrawTree() {
  const file = join(ROOT, 'node_modules', '.cache', 'modstage-bench', 'draw-tree.mjs')
  await build({ input: join(ROOT, 'renderers', 'terminal', 'draw-tree.ts'), platform: 'node', output: { file } })
  return (await import(pathToFileURL(file).href)).drawTree
}

/** The small size is timed over ten trees, so that both sizes pay for the same garbage collection. */
function scaling(drawTree, name, make, size) {
  const drawAll = trees => milliseconds(() => trees.forEach(tree => drawTree(tree, DOCK))) / trees.length
  const runs = times(RUNS, () => [drawAll([make(size)]), drawAll(times(10, () => make(size / 10)))])
  const [ours, peer] = [0, 1].map(index => median(runs.map(run => run[index])))
  const ratio = ours / peer
  return { name, ours, peer, unit: 'ms', ratio, target: '≤ 12', isMet: ratio <= 12, peakMb: peakMb() }
}

function wheelTick(drawTree) {
  const tree = list(20_000)
  const layouts = new Set()
  const draw = offset =>
    milliseconds(() => layouts.add(drawTree(tree, { ...DOCK, view: { offset, isFocused: false, fields: {} } }).metrics))
  const peer = draw(0)
  const ours = median(times(101, tick => draw(tick + 1)))
  const name = 'A wheel tick on 20,000 nodes, against their first drawing'
  return {
    name,
    ours,
    peer,
    unit: 'ms',
    ratio: ours / peer,
    target: 'one layout',
    isMet: layouts.size === 1,
    peakMb: peakMb(),
  }
}

function timedLines(args, env) {
  let stdout, stderr
  const options = { encoding: 'utf8', maxBuffer: 2 ** 28, env: { ...process.env, ...env } }
  const time = milliseconds(() => ({ stdout, stderr } = spawnSync(process.execPath, args, options)))
  const lines = text => text.trim().split('\n').length
  if (lines(stdout) === lines(readFileSync(TREES, 'utf8'))) return time
  const cause = /^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim()
  throw Object.assign(new Error(`${args[0]} did not draw every tree. ${cause}`), {
    fix: `Run it by hand on ${TREES}, and check that its packages are installed.`,
  })
}

/** `recorder` is a script that draws each tree of a file in Claude Code, and prints a line for each. */
function againstRecorder(claude, recorder) {
  const ours = median(
    times(3, () => timedLines([join(ROOT, 'bin', 'modstage.js'), 'render', TREES, '--format', 'cells'])),
  )
  const peer = timedLines([recorder, TREES], { CLAUDE_REFERENCE: claude })
  const name = 'trees.jsonl to cells, against recording it in Claude Code'
  return { name, ours, peer, unit: 'ms', ratio: peer / ours, target: '≥ 50', isMet: peer / ours >= 50 }
}

export default async function terminalBench({ claude }) {
  const drawTree = await loadDrawTree()
  const recorder = process.env.MODSTAGE_TREE_RECORDER
  return [
    scaling(drawTree, '20,000 nodes in a list, against 2,000', list, 20_000),
    scaling(drawTree, '20,000 nodes nested 32 deep, against 2,000', nests, 20_000),
    scaling(drawTree, '100,000 CJK characters, against 10,000', cjk, 100_000),
    wheelTick(drawTree),
    ...(claude && recorder ? [againstRecorder(claude, recorder)] : []),
  ]
}
