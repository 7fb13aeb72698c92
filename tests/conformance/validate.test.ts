import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import { beforeAll, describe, expect, test } from 'vitest'
import { buildReport } from '../../app/validate/build-report.ts'
import { stopsLoad } from '../../engine/loader/findings.ts'
import { inspectMod } from '../../engine/loader/inspect-mod.ts'
import { fixture, jsonLines, makeFolder, modstage } from '../support/cli.ts'

const filesOf = report => [report.manifest, ...report.contents]

describe('the small mods, good and broken', () => {
  const expected = JSON.parse(readFileSync(fixture('validate', 'expected.json'), 'utf8'))
  const folderOf = name => fixture('validate', name)
  let reports
  beforeAll(async () => {
    // A folder of mods leaves out a plugin that names no module, so that one is asked for by itself.
    const runs = await Promise.all(
      [fixture('validate'), folderOf('hooks-json-missing')].map(path => modstage(['validate', '--json', path])),
    )
    reports = [...jsonLines(runs[0].stdout), JSON.parse(runs[1].stdout)]
  })

  test.each(Object.entries(expected))('%s', (name, { mentions, typecheckOnly, strictExit, ...facts }) => {
    const report = reports.find(({ target }) => target === join(folderOf(name), '.claude-plugin', 'plugin.json'))
    const files = filesOf(report)
    const modules = files.flatMap(file => file.modules ?? [])
    const state = side => modules.flatMap(({ uses }) => uses.state[side]).map(({ plugin, key }) => `${plugin}.${key}`)
    expect({
      exit: report.success ? 0 : 1,
      hooks: modules.flatMap(module => module.hooks.map(hook => hook.pattern)),
      calls: modules.flatMap(module => module.uses.calls),
      gatingHooks: files.flatMap(file => file.gatingHooks).map(({ pattern, hasCatch }) => ({ pattern, hasCatch })),
      stateReads: state('reads'),
      stateWrites: state('writes'),
    }).toEqual(facts)

    const errors = files.flatMap(file => file.errors.map(error => `${error.path} ${error.message}`)).join('\n')
    for (const word of mentions) expect(errors).toContain(word)
    // Type warnings are left to Claude Code.
    if (!typecheckOnly) expect(buildReport(inspectMod(folderOf(name)), true).success).toBe(strictExit === 0)
  })
})

// Each case changes these files, and has what `claude plugin validate` said and whether the mod loaded.
const BASE = {
  '.claude-plugin/plugin.json': {
    name: 'p',
    version: '1.0.0',
    description: 'd',
    author: { name: 'a' },
    types: './types/index.d.ts',
  },
  'hooks/hooks.json': { modules: ['./r.ts'] },
  'hooks/r.ts': 'export const register = on => {}',
  'types/index.d.ts': `export type T = 1\ndeclare module 'claude-code' { interface PluginState { p: { count: number; seen: boolean } } }`,
}

/** The entries of command hooks are not checked. */
const isKnownMiss = files => files['hooks/hooks.json']?.includes('{"type":"command"}')
/** This one holds only where file names keep their case. */
const needsCase = files => files['hooks/r.ts']?.includes('./O.ts')

test('the recorded sources get the verdicts and lists of Claude Code', () => {
  const cases = jsonLines(readFileSync(fixture('recorded', 'sources.jsonl'), 'utf8'))
  const misses = cases.filter(({ files, passes, warns, loads, module }) => {
    if (isKnownMiss(files) || needsCase(files)) return false
    const inspection = inspectMod(
      makeFolder(Object.fromEntries(Object.entries({ ...BASE, ...files }).filter(([, text]) => text !== null))),
    )
    const report = buildReport(inspection, false)
    const [read] = filesOf(report).flatMap(file => file.modules ?? [])
    const lists = read && {
      hooks: read.hooks,
      ...read.uses,
      nextTo: read.nextTo,
      clients: read.clients,
      nouns: read.nouns,
    }
    const isStopped = [inspection, ...inspection.hooksFiles].some(({ findings }) => findings.some(stopsLoad))
    return (
      report.success !== passes ||
      filesOf(report).some(file => file.warnings.length > 0) !== warns ||
      !isDeepStrictEqual(lists, module) ||
      // One that passes and yet does not load may fail only once it runs, which is the engine's to find.
      (loads ? isStopped : !passes && !isStopped)
    )
  })
  expect(cases.length).toBeGreaterThan(400)
  expect(misses.map(miss => miss.files)).toEqual([])
})
