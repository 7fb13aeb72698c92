import { type ReactNode, useId } from 'react'

type Props<Value> = {
  label: string
  value: Value
  options: readonly (readonly [value: Value, text: string, title?: string])[]
  onChange(value: Value): void
}

/** One choice of a few. They are real radio buttons, so the arrow keys work, but a click leaves no focus on them. */
export function Segments<Value>({ label, value, options, onChange }: Props<Value>): ReactNode {
  const name = useId()
  return (
    <div className="segments" role="radiogroup" aria-label={label}>
      {options.map(([each, text, title]) => (
        <label key={text} title={title}>
          <input
            type="radio"
            name={name}
            checked={each === value}
            onChange={() => onChange(each)}
            onClick={({ detail, currentTarget }) => detail > 0 && currentTarget.blur()}
          />
          {text}
        </label>
      ))}
    </div>
  )
}
