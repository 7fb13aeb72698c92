import { isFields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import { rule, type ValueRule } from '../catalog/value-rules.ts'
import type { Finding, Severity } from './findings.ts'
import type { JsonFile, JsonPath } from './read-json.ts'

export const object = rule('an object', isFields)
export const strings = rule(
  'a list of strings',
  value => Array.isArray(value) && value.every(item => typeof item === 'string'),
)

/** Collects what is wrong with a JSON file, each at its line. */
export type FieldChecker = {
  report(severity: Severity, path: JsonPath, reason: string, fix: string): void
  /** Checks those of an object's fields that are present. */
  check(severity: Severity, path: JsonPath, fields: Record<string, unknown>, rules: Record<string, ValueRule>): void
}

export function fieldChecker(json: JsonFile, findings: Finding[]): FieldChecker {
  const report: FieldChecker['report'] = (severity, path, reason, fix) => {
    const name = path.join('.')
    const problem = new Problem(`${name ? `"${name}"` : 'The file'} ${reason}.`, { place: json.placeOf(path), fix })
    findings.push({ severity, path: name || 'root', problem })
  }
  return {
    report,
    check(severity, path, fields, rules) {
      for (const [name, check] of Object.entries(rules)) {
        const objection = fields[name] === undefined ? undefined : check(fields[name])
        if (objection) report(severity, [...path, name], objection.reason, 'Correct it, or take it out.')
      }
    },
  }
}
