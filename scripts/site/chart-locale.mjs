// uPlot formats numbers in the browser's language, and throws as it loads if that is not a valid
// tag, as with "C" or "en-US@posix" on Linux. The lab writes all its numbers in one way anyhow.
export const chartLocale = () => ({
  name: "chart-locale",
  transform: {
    filter: { id: /uPlot\.esm\.js$/ },
    handler: (code) => code.replace("nav.language", '"en"'),
  },
});
