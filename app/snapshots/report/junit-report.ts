import type { Run } from '../snap-contract.ts'
import type { SnapshotResult, Status } from '../snapshot-result.ts'
import { diffOf } from './change-view.ts'
import { escapeMarkup } from './escape-markup.ts'

const ELEMENTS: Partial<Record<Status, string>> = {
  fail: 'failure',
  missing: 'failure',
  error: 'error',
  obsolete: 'failure',
}

const elementOf = ({ status, isRemoved }: SnapshotResult): string | undefined =>
  isRemoved ? 'skipped' : ELEMENTS[status]

function testCase(run: Run, result: SnapshotResult): string {
  const opening = `    <testcase classname="${escapeMarkup(result.mod)}" name="${escapeMarkup(result.id)}"`
  const element = elementOf(result)
  if (!element) return `${opening}/>`
  const detail =
    result.status === 'fail'
      ? diffOf(run, result)
          .map(({ text }) => text)
          .join('\n')
      : (result.fix ?? '')
  return `${opening}><${element} message="${escapeMarkup(result.reason ?? '')}">${escapeMarkup(detail)}</${element}></testcase>`
}

export function junitReport(runs: Run[]): string {
  const results = runs.flatMap(run => run.results)
  const count = (element: string): number => results.filter(result => elementOf(result) === element).length
  const totals = `tests="${results.length}" failures="${count('failure')}" errors="${count('error')}" skipped="${count('skipped')}"`
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!-- modstage JUnit report, format 1 -->',
    `<testsuites name="modstage" ${totals}>`,
    `  <testsuite name="modstage snap" ${totals}>`,
    ...runs.flatMap(run => run.results.map(result => testCase(run, result))),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n')
}
