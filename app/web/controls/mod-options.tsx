import type { ReactNode } from 'react'
import { Entry, Row, Switch } from '../parts/field.tsx'
import { Tool } from '../parts/tool.tsx'
import { changeSecret, changeSetup } from '../state/actions.ts'
import { withoutBlanks } from '../state/address.ts'
import { useStore } from '../state/store.ts'

type Declared = Partial<
  Record<'type' | 'title' | 'description' | 'default' | 'options' | 'multiple' | 'sensitive' | 'isSet', unknown>
>

function parseValue({ type, multiple }: Declared, text: string): unknown {
  if (text.trim() === '') return undefined
  const parse = (one: string): unknown => (type === 'number' ? Number(one) : one)
  return multiple ? text.split(',').map(one => parse(one.trim())) : parse(text)
}

function Option({
  name,
  declared,
  value,
  onChange,
}: {
  name: string
  declared: Declared
  value: unknown
  onChange(value: unknown): void
}): ReactNode {
  const words = { label: String(declared.title ?? name), title: String(declared.description ?? name) }
  if (declared.type === 'boolean') return <Switch {...words} isOn={value === true} onChange={onChange} />
  const text = [value ?? []].flat().join(', ')
  return (
    <Row {...words}>
      {Array.isArray(declared.options) && !declared.multiple ? (
        <select value={text} onChange={({ target }) => onChange(parseValue(declared, target.value))}>
          {text === '' && <option value="">unset</option>}
          {declared.options.map(String).map(option => (
            <option key={option}>{option}</option>
          ))}
        </select>
      ) : (
        <Entry
          type={declared.type === 'number' && !declared.multiple ? 'number' : 'text'}
          value={text}
          onCommit={typed => onChange(parseValue(declared, typed))}
        />
      )}
    </Row>
  )
}

/** The page never has a sensitive option's value, only whether there is one. */
function Secret({ name, declared }: { name: string; declared: Declared }): ReactNode {
  const parse = (text: string): unknown => (declared.type === 'boolean' ? text === 'true' : parseValue(declared, text))
  return (
    <Row label={String(declared.title ?? name)} title={String(declared.description ?? name)}>
      <Entry
        type="password"
        autoComplete="off"
        placeholder={declared.isSet ? '••••••••' : 'unset'}
        value=""
        onCommit={typed => changeSecret(name, parse(typed))}
      />
      {declared.isSet === true && (
        <Tool icon="close" label="Forget this value" onClick={() => changeSecret(name, undefined)} />
      )}
    </Row>
  )
}

/** A control for each field of the manifest's `userConfig`. */
export function ModOptions(): ReactNode {
  const scene = useStore(state => state.scene)
  const own = useStore(({ setup }) => setup.options)
  const fields = Object.entries(scene?.userConfig ?? {}) as [string, Declared | null][]
  if (fields.length === 0) return null
  return (
    <fieldset>
      <legend>The mod's options</legend>
      {fields.map(([name, declared]) =>
        declared?.sensitive === true ? (
          <Secret key={name} name={name} declared={declared} />
        ) : (
          <Option
            key={name}
            name={name}
            declared={declared ?? {}}
            value={own?.[name] ?? scene?.story.options?.[name] ?? declared?.default}
            onChange={value => changeSetup({ options: withoutBlanks({ ...own, [name]: value }) })}
          />
        ),
      )}
    </fieldset>
  )
}
