// Every Surface's own script. The kit's modules come once for each kernel, in the widget that `kit` names.

function linked(scripts) {
  const urls = {};
  function url(name) {
    const source = () => scripts[name].replace(/(?<=^import [^"]*")\.\/([\w-]+\.js)/gm, (_, other) => url(other));
    return (urls[name] ??= URL.createObjectURL(new Blob([source()], { type: "text/javascript" })));
  }
  return import(url("surface.js"));
}

export default {
  async render(view) {
    const kit = await view.model.widget_manager.get_model(view.model.get("kit"));
    kit.surface ??= linked(kit.get("scripts"));
    (await kit.surface).render(view);
  },
};
