// With relative addresses, what is built plays from any folder of a site.
export default { base: "./" };
