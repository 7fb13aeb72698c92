import { isEventName } from '../catalog/patterns.ts'
import { CORE_NOUNS, EVENTS, nounOf } from '../catalog/events.ts'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { SHIPPED_COMMANDS } from '../protocol/shipped-commands.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import type { Finding, Severity } from './findings.ts'
import type { Contract } from './read-contract.ts'
import { streamsOf } from './scan/describe-hooks.ts'
import type { ModuleScan } from './scan/scan-module.ts'
import { propertyOf, stringOf } from './syntax.ts'

type Report = (severity: Severity, message: string, place: SourcePlace, fix: string) => void

function checkState({ state }: ModuleScan, plugin: string, contract: Contract, report: Report): void {
  const seen = new Set(contract.state)
  for (const ref of [...state.writes, ...state.reads]) {
    const name = `${ref.plugin}.${ref.key}`
    if (ref.plugin !== plugin && state.writes.includes(ref)) {
      report(
        'error',
        `${name} is written, but only "${ref.plugin}" may write it.`,
        ref.place,
        'Hook its state.set instead.',
      )
    } else if (ref.plugin === plugin && !seen.has(name)) {
      seen.add(name)
      const fix = `In types/index.d.ts, add it to interface PluginState { '${plugin}': { ${ref.key}: … } }.`
      report('error', `The state ${name} is not declared.`, ref.place, fix)
    }
  }
}

function checkHooks({ hooks }: ModuleScan, contract: Contract, report: Report, file: string): void {
  for (const hook of hooks) {
    const { pattern, place } = hook
    if (streamsOf(hook).includes('anthropic')) {
      report(
        'fatal',
        `The hook on "${pattern}" would hear Anthropic's own telemetry.`,
        place,
        'Give it the matcher { to: "collector" }.',
      )
    }
    if (isEventName(pattern) && CORE_NOUNS.has(nounOf(pattern)) && !EVENTS.has(pattern)) {
      report(
        'warning',
        `"${pattern}" is no known event.`,
        place,
        didYouMean(pattern, [...EVENTS.keys()]) ?? 'Check its name.',
      )
    }
  }
  if (contract.nouns.length > 0 && !hooks.some(({ pattern }) => pattern === 'engine.create')) {
    report(
      'warning',
      `The types contract declares $.${contract.nouns.join(', $.')}, which nothing adds.`,
      { file },
      'Hook engine.create.',
    )
  }
}

function checkNames({ hooks, uses, calls }: ModuleScan, plugin: string, report: Report): void {
  const answering = hooks.find(({ ownCommands }) => ownCommands.length > 0)
  for (const name of answering ? uses.registers.command.filter(one => SHIPPED_COMMANDS.has(one)) : []) {
    const { place } = hooks.find(({ ownCommands }) => ownCommands.includes(name)) ?? answering!
    report(
      'warning',
      `Claude Code has its own /${name}, so $.command.register refuses that name.`,
      place,
      'Choose another.',
    )
  }
  for (const { node, source } of calls.filter(({ name }) => name === 'session.append')) {
    const row = stringOf(propertyOf(propertyOf(node.arguments[0], 'message'), 'name'))
    if (row === undefined || row.startsWith(`${plugin}.`)) continue
    report('error', `The row name "${row}" is not this mod's.`, source.placeOf(node), `Start it with "${plugin}.".`)
  }
}

/** What is wrong with the things that a module was found to do. */
export function checkScan(scan: ModuleScan, plugin: string, contract: Contract, file: string): Omit<Finding, 'path'>[] {
  const findings: Omit<Finding, 'path'>[] = []
  const report: Report = (severity, message, place, fix) =>
    void findings.push({ severity, problem: new Problem(message, { place, fix }) })
  if (scan.nouns instanceof Problem) findings.push({ severity: 'error', problem: scan.nouns })
  checkState(scan, plugin, contract, report)
  checkNames(scan, plugin, report)
  checkHooks(scan, contract, report, file)
  return findings
}
