import type { Manifest } from '../../protocol/manifest.ts'
import type { Fields } from '../../protocol/fields.ts'

const TYPES: Record<string, string> = { number: 'number', boolean: 'boolean' }

function faultOf(field: Fields, value: unknown): string | undefined {
  if (value === undefined || value === '') return field.required ? 'is required, and has no value' : undefined
  const type = TYPES[String(field.type)] ?? 'string'
  const values = field.multiple && Array.isArray(value) ? value : [value]
  if (values.some(one => typeof one !== type)) return `must be a ${type}`
  if (typeof value !== 'number') return undefined
  if (typeof field.min === 'number' && value < field.min) return `must be at least ${field.min}`
  if (typeof field.max === 'number' && value > field.max) return `must be at most ${field.max}`
  return undefined
}

/** What `register` gets as `options`: the given values over the manifest's defaults. Throws for one that does not fit. */
export function resolveOptions(manifest: Manifest, given: Fields = {}): Fields {
  const options: Fields = {}
  for (const [name, field] of Object.entries(manifest.userConfig ?? {})) {
    const isUnlisted = Array.isArray(field.options) && !field.multiple && !field.options.includes(given[name])
    const value = (isUnlisted ? undefined : given[name]) ?? field.default
    const fault = faultOf(field, value)
    if (fault) throw new Error(`the option ${name} ${fault}`)
    // A field with no default arrives as the empty string, whatever its type.
    options[name] = value ?? ''
  }
  const undeclared = Object.entries(given).filter(([name]) => !Object.hasOwn(options, name))
  return { ...options, ...Object.fromEntries(undeclared) }
}
