// The entry of the JupyterLab extension. This object is all that JupyterLab asks for, so no bundler is needed.
{
  const plugin = new URL("lab-plugin.js", document.currentScript.src).href;
  let shared;
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.witless = {
    init(modules) {
      shared = modules;
    },
    async get() {
      const load = async (name) => (await Object.values(shared[name])[0].get())();
      const made = await (await import(plugin)).makePlugin(load);
      return () => made;
    },
  };
}
