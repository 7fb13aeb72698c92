import type { ButtonHTMLAttributes, ReactNode } from 'react'
import { Icon, type IconName } from './icon.tsx'

type Props = ButtonHTMLAttributes<HTMLButtonElement> & { icon?: IconName; label?: string }

/** A quiet button. `label` names one that shows only its icon. */
export const Tool = ({ icon, label, children, className = '', ...rest }: Props): ReactNode => (
  <button type="button" className={`tool ${className}`} aria-label={label} title={label} {...rest}>
    {icon && <Icon name={icon} />}
    {children}
  </button>
)
