// What start.js and use-module.js give the modules of a saved page.
interface Window {
  ucurveParcel(name: string, text: string): void;
  openParcel(name: string): Promise<Response>;
  joinedModules: Record<string, () => object>;
  useModule(name: string, bind?: (exports: object) => void): unknown;
  savedContents: {
    shell: import("../player/scene.js").Tree[];
    pages: Record<string, string>;
    tours: Record<string, string>;
    plotly: string;
  };
}
