// What other scripts put on the page. Only the private parts of each are used, and those have no types.
interface Window {
  Plotly: any;
  startDash(): void;
  dash_clientside: any;
  dash_component_api: any;
}
