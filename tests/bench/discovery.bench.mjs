// A first `render` of a mod with no stories, against the same mod with the story that was found written down.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { timeNode } from './time-process.mjs'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const ROUNDS = 7
const MAX_RATIO = 2

/** Its pane is empty until its second command has had an argument, and it listens to the conversation. */
const NOTES = `const notes = []
  let calls = 0
  export function register(on) {
    on('session.start', async ($, e, next) => {
      await $.command.register({ name: 'notes', description: 'Shows the notes' })
      await $.command.register({ name: 'note', description: 'Keeps a note', argumentHint: '<text>' })
      return next(e)
    })
    on('tool.call', ($, e, next) => (calls++, next(e)))
    on('command.run', { command: 'notes' }, async $ => (await $.ui.open({ id: 'notes' }), {}))
    on('command.run', { command: 'note' }, ($, e) => (e.args && notes.push(e.args + ' after ' + calls), {}))
    on('ui.render', { component: 'Pane' }, ($, e) => h($.ui.resolve(e).Text, {}, notes.join() || 'No notes yet'))
  }`

function copyExample(name, folder) {
  const filter = path => !/(__snapshots__|\.modstage|\.stories\.\w+)$/.test(path)
  cpSync(fileURLToPath(new URL(`../../examples/${name}`, import.meta.url)), folder, { recursive: true, filter })
}

function writeNotes(folder) {
  for (const inner of ['.claude-plugin', 'hooks']) mkdirSync(join(folder, inner), { recursive: true })
  writeFileSync(join(folder, '.claude-plugin', 'plugin.json'), '{ "name": "notes" }')
  writeFileSync(join(folder, 'hooks', 'hooks.json'), '{ "modules": ["./register.js"] }')
  writeFileSync(join(folder, 'hooks', 'register.js'), NOTES)
}

const MODS = {
  'a band': folder => copyExample('turn-meter', folder),
  'a pane': folder => copyExample('file-browser', folder),
  'a pane that waits for two commands': writeNotes,
}

async function race(name, write, folder) {
  const [bare, written] = [join(folder, 'bare'), join(folder, 'written')]
  for (const mod of [bare, written]) write(mod)
  execFileSync(process.execPath, [CLI, 'init', written], { cwd: written, stdio: 'ignore' })
  const rounds = []
  while (rounds.length < ROUNDS)
    rounds.push([await timeNode([CLI, 'render', bare]), await timeNode([CLI, 'render', written])])
  const [ours, peer] = [0, 1].map(side => rounds.map(pair => pair[side].seconds).sort((a, b) => a - b)[ROUNDS >> 1])
  const ratio = ours / peer
  const title = `render of ${name} with no story, against a written one`
  return { name: title, ours, peer, unit: 's', ratio, target: `≤ ${MAX_RATIO}`, isMet: ratio <= MAX_RATIO }
}

export default async () => {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  try {
    const rows = []
    for (const [name, write] of Object.entries(MODS)) rows.push(await race(name, write, join(folder, `${rows.length}`)))
    return rows
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
