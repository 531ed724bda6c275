import type { ComponentChildren } from "preact";
import { useId, useReducer } from "preact/hooks";
import "./fields.css";

interface FieldProps {
  label: string;
  hint?: string;
  children: ComponentChildren;
}

/** A label around one input, select or textarea. */
export function Field({ label, hint, children }: FieldProps) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is the child
    <label class="field">
      <span class="field-label">{label}</span>
      {children}
      {hint && <span class="field-hint">{hint}</span>}
    </label>
  );
}

interface ChoiceProps<T> {
  label: string;
  hint?: string;
  value: T;
  /** Each value with its label. */
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
}

/** One of a few values, all on show. */
export function Choice<T>({ label, hint, value, options, onChange }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class="field">
      <legend class="field-label">{label}</legend>
      <div class="choice">
        {options.map(([option, text]) => (
          <label key={text}>
            <input
              type="radio"
              name={name}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            <span>{text}</span>
          </label>
        ))}
      </div>
      {hint && <span class="field-hint">{hint}</span>}
    </fieldset>
  );
}

interface ToggleProps {
  label: string;
  checked: boolean;
  /** If it resolves to false, as a request that is refused does, the switch goes back. */
  onChange: (checked: boolean) => unknown;
}

export function Toggle({ label, checked, onChange }: ToggleProps) {
  const [, redraw] = useReducer((n: number, _: unknown) => n + 1, 0);
  return (
    <label class="toggle">
      {label}
      <input
        type="checkbox"
        checked={checked}
        onChange={async (event) => {
          // A refusal changes no prop, and the browser has already moved the switch.
          if ((await onChange(event.currentTarget.checked)) === false) redraw(null);
        }}
      />
    </label>
  );
}
