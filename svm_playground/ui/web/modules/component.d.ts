/** What Streamlit hands to a component's script, each time that its data changes. */
interface Component<Data> {
  data: Data;
  setStateValue(name: string, value: unknown): void;
  setTriggerValue(name: string, value: unknown): void;
}
