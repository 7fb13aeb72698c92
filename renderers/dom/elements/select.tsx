import type { ReactNode } from 'react'
import type { SelectNode } from '../../../engine/protocol/tree.ts'
import { Icon } from '../chrome/icon.tsx'
import { classNames } from '../class-names.ts'
import type { ElementProps } from '../scope.ts'

export function Select({ node, path, scope: { view, send, site } }: ElementProps<SelectNode>): ReactNode {
  const { key, label, options } = node.props
  const state = view.fields[path]
  const value = state?.type === 'Select' ? state.value : node.props.value
  const picked = options.find(option => option.value === value)
  const hasRing = view.ring === path
  return (
    <label data-path={path} data-control className="el-select">
      {label && <span className="el-field-label">{label}</span>}
      <span className={classNames('el-field', hasRing && 'has-ring')}>
        <span aria-hidden className={classNames('el-picked', !picked && 'is-dim')}>
          {picked ? (picked.label ?? picked.value) : 'Select…'}
        </span>
        <Icon name="down" />
        {/* The browser's own list, unseen over our face: that keeps the control as wide as its value. */}
        <select
          tabIndex={-1}
          aria-label={label?.trim() || key}
          value={picked?.value ?? ''}
          onFocus={() => hasRing || send({ type: 'focus', site, path })}
          onChange={({ target }) => send({ type: 'select', site, path, value: target.value })}
        >
          {!picked && <option value="" label="Select…" disabled hidden />}
          {options.map(option => (
            <option key={option.value} value={option.value} label={option.label ?? option.value} />
          ))}
        </select>
      </span>
    </label>
  )
}
