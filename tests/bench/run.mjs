// Measures each ratio beside its peer in one run, and prints a Markdown table.
//   npm run bench -- [--claude PATH] [PART...]
import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { cpus, totalmem } from 'node:os'
import { resolve } from 'node:path'
import { fileURLToPath } from 'node:url'
import { parseArgs } from 'node:util'

const options = { claude: { type: 'string' }, alone: { type: 'boolean' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const named = values.claude ?? process.env.MODSTAGE_CLAUDE
const claude = named ? resolve(process.env.INIT_CWD ?? '.', named) : undefined

const figure = value =>
  typeof value === 'number' ? value.toLocaleString('en-US', { maximumSignificantDigits: 3 }) : (value ?? '')

function tableRow({ name, ours, peer, unit, ratio, target, isMet, peakMb }) {
  const withUnit = value => (value === undefined ? '' : `${figure(value)} ${unit}`)
  const cells = [
    name,
    withUnit(ours),
    withUnit(peer),
    figure(ratio),
    target,
    target === undefined ? '' : isMet ? 'yes' : '**no**',
    peakMb ? `${Math.round(peakMb)} MB` : '',
  ]
  return `| ${cells.join(' | ')} |`
}

async function measurePart(part) {
  const rows = await (await import(`./${part}.bench.mjs`)).default({ claude })
  for (const row of rows) console.log(tableRow(row))
  process.exitCode = rows.every(({ target, isMet }) => target === undefined || isMet) ? 0 : 1
}

/** Each part has a process to itself, so that its peak memory is its own. */
function measureAll() {
  const known = readdirSync(new URL('.', import.meta.url)).flatMap(file => /^(.*)\.bench\.mjs$/.exec(file)?.[1] ?? [])
  const unknown = positionals.find(part => !known.includes(part))
  if (unknown) {
    console.error(`There is no part "${unknown}". The parts are ${known.join(', ')}.`)
    process.exit(2)
  }
  console.log(
    `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, ${process.platform}, Node ${process.version}`,
  )
  if (!claude) console.log('The rows that need Claude Code are left out. Give its path with --claude.')
  console.log(
    '\n| Measure | modstage | Peer | Ratio | Target | Met | Peak memory |\n| --- | --- | --- | --- | --- | --- | --- |',
  )
  for (const part of positionals.length > 0 ? positionals : known) {
    try {
      const args = [fileURLToPath(import.meta.url), '--alone', part, ...(claude ? ['--claude', claude] : [])]
      execFileSync(process.execPath, args, { stdio: 'inherit' })
    } catch {
      process.exitCode = 1
    }
  }
}

/** An error that carries a fix is about the input, such as a `--claude` that is not Claude Code. */
function explain(error) {
  if (!error.fix) throw error
  console.error(`${error.message}\n${error.fix}`)
  process.exitCode = 2
}

if (values.alone) await measurePart(positionals[0]).catch(explain)
else measureAll()
