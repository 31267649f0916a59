// A chip value as the phone reads it, for test_prices.py.

export default async function (load) {
  const { tidyPrice, Refused } = await load("phone/typed");
  const { learnWords } = await load("words");
  return {
    speak: (language) => learnWords({}, language) ?? null,
    read(chip_value, sign) {
      const fields = new URLSearchParams({ chip_value, sign });
      try {
        tidyPrice(fields, null);
      } catch (refused) {
        if (refused instanceof Refused) return refused.fault.code;
        throw refused;
      }
      return [fields.get("chip_value"), fields.get("sign")];
    },
  };
}
